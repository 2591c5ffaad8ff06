cmake_minimum_required(VERSION 3.16)
project(consumer C)

find_package(retick 1.0 REQUIRED COMPONENTS enet secure webrtc)
add_executable(consumer main.c)
target_link_libraries(consumer PRIVATE retick::retick)
add_executable(transports transports.c)
target_link_libraries(transports PRIVATE retick::enet retick::secure retick::webrtc)
