cmake_minimum_required(VERSION 3.10)
project(nested CXX)
add_subdirectory(inner)
