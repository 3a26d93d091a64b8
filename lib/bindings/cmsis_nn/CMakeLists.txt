# Karat in place of CMSIS-NN's sources, for a Cortex-M4 or M7:
#
#     add_subdirectory(karat_cmsis_nn)
#     target_link_libraries(firmware PRIVATE karat_cmsis_nn)
#
# Keep CMSIS-NN's Include folder on the firmware's own include path.
cmake_minimum_required(VERSION 3.15)
project(karat_cmsis_nn C ASM)

option(CMSIS_NN_USE_SINGLE_ROUNDING "Round once, as a runtime built for single rounding does" OFF)

file(GLOB_RECURSE sources backends/*.[cS] bindings/*.[cS] core/*.c math/*.c)
add_library(karat_cmsis_nn STATIC ${sources})
target_include_directories(karat_cmsis_nn PRIVATE .)
target_compile_options(karat_cmsis_nn PRIVATE -O2 -ffunction-sections -fdata-sections)
if(CMSIS_NN_USE_SINGLE_ROUNDING)
  target_compile_definitions(karat_cmsis_nn PRIVATE CMSIS_NN_USE_SINGLE_ROUNDING)
endif()
