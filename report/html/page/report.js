showKernels("Program", "closure");
