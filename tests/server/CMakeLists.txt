carom_test(server_net_test
  SOURCES net/address_test.cpp net/codec_test.cpp net/label_thread_test.cpp net/quotas_test.cpp
  LIBRARIES carom_server_net Boost::headers)

carom_test(server_runtime_test
  SOURCES runtime/room_threads_test.cpp runtime/snapshot_window_test.cpp runtime/workers_test.cpp
  LIBRARIES carom_runtime)
