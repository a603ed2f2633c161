/// Finds the Flutter that will load the asset.
library;

import 'dart:io';

import 'failure.dart';
import 'files.dart';
import 'project.dart';

/// An engine refuses an asset in any format but its own, so there is no default.
///
/// The SDK that runs the build comes first: it is right whichever version
/// manager chose it, and even if the project's records are out of date.
String findFlutterVersion(Project project) {
  final version =
      _readVersion(_runningSdk) ??
      project.flutterVersion ??
      _readVersion(project.flutterRoot) ??
      _readVersion(_environmentSdk);
  // A checkout without tags calls itself 0.0.0-unknown.
  if (version != null && RegExp(r'^[1-9]\d*\.\d').hasMatch(version)) {
    return version;
  }
  final advice =
      version == null
          ? '; run `flutter pub get`, or add'
          : " from '$version'; add";
  throw Failure(
    "cannot tell the project's Flutter version$advice --flutter-version=X.Y "
    "to the transformer's args",
  );
}

/// The folder of the SDK that holds `impeller/*.glsl`.
Directory? findShaderLibrary(Project project) {
  final sdks = [_runningSdk, project.flutterRoot, _environmentSdk].nonNulls;
  return sdks
      .map((sdk) => sdk.folder('bin/cache/artifacts/engine'))
      .where((engine) => engine.existsSync())
      .expand((engine) => engine.listSync().whereType<Directory>())
      .map((host) => host.folder('shader_lib'))
      .where((library) => library.existsSync())
      .firstOrNull;
}

/// Flutter runs transformers with its own `bin/cache/dart-sdk/bin/dart`.
Directory? get _runningSdk {
  final cache = File(Platform.resolvedExecutable).parent.parent.parent;
  return cache.uri.path.endsWith('/bin/cache/') ? cache.parent.parent : null;
}

Directory? get _environmentSdk {
  final path = Platform.environment['FLUTTER_ROOT'] ?? '';
  return path.isEmpty ? null : Directory(path);
}

String? _readVersion(Directory? sdk) {
  return switch (sdk?.file('bin/cache/flutter.version.json').readJson()) {
    {'frameworkVersion': final String version} => version,
    _ => sdk?.file('version').readText()?.trim(),
  };
}
