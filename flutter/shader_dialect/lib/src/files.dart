/// Helpers for paths and files, since the package has no dependencies.
library;

import 'dart:convert';
import 'dart:io';

import 'failure.dart';

extension Children on Directory {
  /// [relative] has `/` between its parts on every system.
  File file(String relative) => File.fromUri(_resolve(relative));
  Directory folder(String relative) => Directory.fromUri(_resolve(relative));

  Uri _resolve(String relative) =>
      absolute.uri.resolveUri(Uri.file(relative, windows: false));
}

extension Reading on File {
  String get name => uri.pathSegments.last;

  /// The path from the working directory, if the file is below it.
  String get shortPath {
    final prefix = Directory.current.uri.toFilePath();
    return path.startsWith(prefix) ? path.substring(prefix.length) : path;
  }

  /// Null if there is no such file.
  String? readText() =>
      existsSync()
          ? utf8.decode(readAsBytesSync(), allowMalformed: true)
          : null;

  /// Null if there is no such file.
  Object? readJson() {
    try {
      return jsonDecode(readText() ?? 'null');
    } on FormatException catch (error) {
      throw Failure("'$shortPath' is not JSON: ${error.message}");
    }
  }

  bool hasBytesOf(File other) =>
      latin1.decode(readAsBytesSync()) ==
      latin1.decode(other.readAsBytesSync());
}
