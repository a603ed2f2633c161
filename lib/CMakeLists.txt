add_subdirectory(Frontend)
