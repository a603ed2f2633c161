# Writes OUTPUT with one {"name", "text"} row for each of FILES, whose names are
# relative to FOLDER.
set(rows "")
foreach(name IN LISTS FILES)
  file(READ ${FOLDER}/${name} text)
  string(APPEND rows "{\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "${rows}")
