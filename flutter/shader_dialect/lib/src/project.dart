/// What `flutter pub get` has recorded about the app that is being built.
library;

import 'dart:io';

import 'files.dart';

typedef Package = ({Directory root, Directory lib});

final class Project {
  /// The project in [root]. A member of a workspace has its records in a
  /// folder further up.
  factory Project.load(Directory root) {
    for (var folder = root.absolute; ; folder = folder.parent) {
      final config = folder.file('.dart_tool/package_config.json');
      if (config.existsSync()) return Project._(root, config);
      if (folder.parent.path == folder.path) return Project._(root, null);
    }
  }

  Project._(this.root, this._configFile) : _config = _configFile?.readJson();

  final Directory root;
  final File? _configFile;
  final Object? _config;

  /// Every package that the app can use, by name.
  late final Map<String, Package> packages = {
    if (_config case {'packages': final List<Object?> entries})
      for (final entry in entries)
        if (entry case {'name': final String name, 'rootUri': final String uri})
          if (_resolve(uri) case final root?)
            name: (root: root, lib: root.folder('lib')),
  };

  /// The Flutter SDK that the packages were resolved with.
  Directory? get flutterRoot => switch (_config) {
    {'flutterRoot': final String uri} => _resolve(uri),
    _ => null,
  };

  /// The version which that SDK had then.
  String? get flutterVersion => switch (_config) {
    {'flutterVersion': final String version} => version,
    _ => _configFile?.parent.file('version').readText()?.trim(),
  };

  Directory? _resolve(String reference) {
    final uri = _configFile!.uri.resolve(reference);
    return uri.isScheme('file') ? Directory.fromUri(uri) : null;
  }
}
