find_package(prometheus-cpp REQUIRED)
find_package(ZLIB REQUIRED)

carom_library(carom_telemetry telemetry/log.cpp telemetry/metrics.cpp)
target_link_libraries(carom_telemetry PUBLIC carom_protocol spdlog::spdlog PRIVATE prometheus-cpp::core)

carom_library(carom_server_net
  net/address.cpp net/budget.cpp net/channel.cpp net/event_loop.cpp net/http.cpp net/http_codec.cpp net/http_connection.cpp
  net/listener.cpp net/quotas.cpp net/socket.cpp net/websocket_codec.cpp)
target_link_libraries(carom_server_net PUBLIC carom_telemetry OpenSSL::SSL Threads::Threads PRIVATE Boost::headers)

carom_library(carom_runtime
  runtime/downstream.cpp runtime/hosted_room.cpp runtime/json_shape.cpp runtime/membership.cpp runtime/notice_board.cpp
  runtime/relay.cpp runtime/relay_pipe.cpp runtime/relay_socket.cpp runtime/relays.cpp runtime/room_cost.cpp
  runtime/room_socket.cpp runtime/room_thread.cpp runtime/room_threads.cpp runtime/session.cpp
  runtime/snapshot_window.cpp runtime/upstreams.cpp runtime/workers.cpp)
target_link_libraries(carom_runtime PUBLIC carom_client_net carom_server_net carom_lobby carom_rooms)

carom_library(carom_api
  api/admin_routes.cpp api/invitation_routes.cpp api/pages.cpp api/qr_code.cpp api/tournament_routes.cpp
  api/public_routes.cpp api/router.cpp api/site_policy.cpp api/upgrade.cpp)
target_link_libraries(carom_api PUBLIC carom_runtime carom_catalog PRIVATE carom_levels carom_web Boost::url PkgConfig::qrcodegen ZLIB::ZLIB)

carom_program(carom-server main.cpp program/health_check.cpp program/options.cpp program/process.cpp)
target_link_libraries(carom-server PRIVATE carom_api CLI11::CLI11)
