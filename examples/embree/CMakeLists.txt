cmake_minimum_required(VERSION 3.16)
project(embree_example C)

find_package(bvhcheck REQUIRED)
find_package(embree REQUIRED)

add_executable(check-embree main.c)
target_compile_features(check-embree PRIVATE c_std_11)
target_compile_definitions(check-embree PRIVATE "RTCORE=<embree${EMBREE_VERSION_MAJOR}/rtcore.h>")
target_link_libraries(check-embree PRIVATE bvhcheck::bvhcheck embree $<$<PLATFORM_ID:Linux>:m>)
