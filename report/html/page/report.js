showKernels("Program", "closure_size");
