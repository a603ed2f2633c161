/// Finds the file that Flutter copied to make a transformer's input.
library;

import 'dart:io';

import 'failure.dart';
import 'files.dart';
import 'project.dart';
import 'pubspec.dart';

/// `a.frag-transformOutput0.frag`, where the number counts earlier transformers.
final _copyName = RegExp(r'^(.+)-transformOutput(\d+)(\.[^.]*)?$');

/// The files that [input] may stem from: at least one, all in different folders.
List<File> findSources(File input, Project project) {
  final match = _copyName.firstMatch(input.name);
  if (match == null) return [input];
  final name = match[1]!;
  final isExactCopy = match[2] == '0';

  final byFolder = <String, File>{};
  for (final file in _listAssets(name, project)) {
    if (file.existsSync() && (!isExactCopy || file.hasBytesOf(input))) {
      byFolder[file.parent.resolveSymbolicLinksSync()] ??= file;
    }
  }
  if (byFolder.isEmpty) {
    throw Failure(
      "no pubspec.yaml of the app or its packages lists a '$name' that the "
      "input is a copy of; add --source=FILE to the transformer's args",
    );
  }
  return byFolder.values.toList();
}

/// Where the pubspecs that use this transformer would have a file called [name].
Iterable<File> _listAssets(String name, Project project) sync* {
  final roots = [project.root, ...project.packages.values.map((p) => p.root)];
  for (final root in roots) {
    final pubspec = root.file('pubspec.yaml').readText() ?? '';
    if (!pubspec.contains('shader_dialect')) continue;
    for (final entry in listScalars(pubspec)) {
      final path = entry.endsWith('/') ? '$entry$name' : entry;
      if (path.split('/').last == name && !path.contains(':')) {
        yield _resolveAsset(path, root, project);
      }
    }
  }
}

/// `packages/NAME/PATH` is in that package's `lib`, unless [root] has the file.
File _resolveAsset(String path, Directory root, Project project) {
  final local = root.file(path);
  if (path.split('/') case ['packages', final name, ...final rest]) {
    final package = project.packages[name];
    if (package != null && !local.existsSync()) {
      return package.lib.file(rest.join('/'));
    }
  }
  return local;
}
