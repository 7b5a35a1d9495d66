carom_test(rooms_test
  SOURCES simulated_room.cpp frame_test.cpp room_checkpoint_test.cpp room_membership_test.cpp room_property_test.cpp
          room_test.cpp table_pauses_test.cpp user_text_test.cpp
  LIBRARIES carom_rooms)
