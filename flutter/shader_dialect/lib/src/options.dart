/// The transformer's command line.
library;

import 'failure.dart';

const _allStages = ['sksl', 'metal', 'gles', 'gles3', 'vulkan'];
const _stagesWithoutMetal = ['sksl', 'gles', 'gles3', 'vulkan'];

/// The stages that an engine may ask for on each native platform.
const _platformStages = {
  '--native': _allStages,
  '--android': _stagesWithoutMetal,
  '--ios': ['metal'],
  '--linux': _stagesWithoutMetal,
  '--macos': ['sksl', 'metal'],
  '--windows': _stagesWithoutMetal,
};

const _optionsWithValues = {
  '--input',
  '--output',
  '--without',
  '--source',
  '--shader-cross',
  '--flutter-version',
};

/// These would take the compiler's results away from the transformer.
const _ownCompilerOptions = {'--sl', '-o', '--depfile'};

final class Options {
  /// Each platform is a flag of its own, because YAML would split a list such
  /// as `args: [--platforms=android,ios]` at the comma.
  factory Options.parse(List<String> arguments) {
    final values = <String, List<String>>{};
    final platforms = <String>{};
    final others = <String>[];
    for (final rest = arguments.iterator; rest.moveNext();) {
      final argument = rest.current;
      final name = argument.split('=').first;
      if (_optionsWithValues.contains(name)) {
        (values[name] ??= []).add(_takeValue(name, rest));
      } else if (argument == '--web' || _platformStages.containsKey(argument)) {
        platforms.add(argument);
      } else if (_ownCompilerOptions.contains(name)) {
        throw Failure.usage(
          '$name cannot be passed on, since Flutter chooses where the asset goes',
        );
      } else {
        others.add(argument);
      }
    }
    String require(String name) =>
        values[name]?.last ?? (throw Failure.usage('$name is missing'));
    return Options._(
      input: require('--input'),
      output: require('--output'),
      source: values['--source']?.last,
      compiler: values['--shader-cross']?.last,
      flutterVersion: values['--flutter-version']?.last,
      compilerFlags: [
        ..._targetFlags(platforms, values['--without'] ?? []),
        ...others,
      ],
    );
  }

  const Options._({
    required this.input,
    required this.output,
    required this.source,
    required this.compiler,
    required this.flutterVersion,
    required this.compilerFlags,
  });

  static const usage = '''
usage: dart run shader_dialect --input=IN --output=OUT PLATFORM... [options]

Compiles a fragment shader into an asset for FragmentProgram.fromAsset. Flutter
passes --input and --output; the rest goes under `args:` in pubspec.yaml.

Platforms:
  --web                  The web, whose asset serves no other platform
  --native               All of the next five
  --android, --ios, --linux, --macos, --windows

Options:
  --without=STAGE        Leave out sksl, metal, gles, gles3 or vulkan
  --shader-cross=FILE    The compiler; by default \$SHADER_CROSS, then PATH
  --flutter-version=X.Y  The release that loads the asset; by default the project's
  --source=FILE          The file that IN is a copy of; by default from the pubspecs
  --help                 Print this text

Any other argument is passed on to shader-cross.
''';

  final String input;
  final String output;
  final String? source;
  final String? compiler;
  final String? flutterVersion;

  /// The flags that choose the asset, and those that are only passed on.
  final List<String> compilerFlags;
}

/// Reads `--name=value` or `--name value` at the position of [rest].
String _takeValue(String name, Iterator<String> rest) {
  var value = '';
  if (rest.current != name) {
    value = rest.current.substring(name.length + 1);
  } else if (rest.moveNext()) {
    value = rest.current;
  }
  if (value.isEmpty) throw Failure.usage('$name needs a value');
  return value;
}

List<String> _targetFlags(Set<String> platforms, List<String> without) {
  if (platforms.isEmpty) {
    throw const Failure.usage(
      'Flutter does not tell a transformer the platform; add `args: [--web]` '
      'or `args: [--native]` to its entry in pubspec.yaml',
    );
  }
  final web = platforms.contains('--web');
  if (web && platforms.length > 1) {
    throw const Failure.usage(
      'no asset serves both the web and a native platform; list the shader '
      'twice in pubspec.yaml, each time with its `platforms`',
    );
  }
  for (final stage in without) {
    if (!_allStages.contains(stage)) {
      throw Failure.usage(
        "--without takes one of ${_allStages.join(', ')}, not '$stage'",
      );
    }
  }
  final stages = {
    if (web) 'sksl',
    for (final platform in platforms) ...?_platformStages[platform],
  }..removeAll(without);
  if (stages.isEmpty) throw const Failure.usage('--without leaves no stage');
  return [
    for (final stage in stages)
      stage == 'sksl' ? '--sksl' : '--runtime-stage-$stage',
    '--iplr',
    if (web) '--json',
  ];
}
