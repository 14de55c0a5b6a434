app: app.cpp
	$(CXX) -std=c++17 $(CXXFLAGS) -I/usr/include/trilinos app.cpp -ltrilinos_kokkoscore -o $@
