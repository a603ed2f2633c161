/// Turns the copy that Flutter hands to a transformer into an asset.
library;

import 'dart:io';

import 'compiler.dart';
import 'failure.dart';
import 'files.dart';
import 'flutter_sdk.dart';
import 'options.dart';
import 'project.dart';
import 'sources.dart';

/// Writes the asset and its depfile, or neither.
Future<void> transform(Options options) async {
  final input = _existingFile(options.input);
  final compiler = Compiler.find(options.compiler);
  final project = Project.load(Directory.current);
  final sources = switch (options.source) {
    final path? => [_existingFile(path)],
    null => findSources(input, project),
  };
  final flags = [
    ...options.compilerFlags,
    '--flutter-version=${options.flutterVersion ?? findFlutterVersion(project)}',
    if (findShaderLibrary(project) case final library?)
      '--include=${library.path}',
  ];

  final output = File(options.output);
  _refuseToOverwrite(output, [input, ...sources]);
  // Flutter ignores dependencies within its temporary folder, where OUT is.
  final scratch = output.parent.createTempSync('shader_dialect');
  try {
    final assets = [
      for (final source in sources)
        await _compile(
          compiler,
          input,
          source,
          flags,
          scratch.createTempSync(),
        ),
    ];
    // Twins can still differ in what they include. If they do not, either serves.
    if (!assets.every(assets.first.hasBytesOf)) {
      final names = sources.map((file) => "'${file.shortPath}'").join(' or ');
      throw Failure(
        'the input may stem from $names, whose includes differ; add '
        "--source=FILE to the transformer's args for each",
      );
    }
    _mergeDepfiles(assets, output);
    assets.first.renameSync(output.path);
  } finally {
    scratch.deleteSync(recursive: true);
  }
}

File _existingFile(String path) {
  final file = File(path);
  return file.existsSync() ? file : throw Failure("there is no file '$path'");
}

void _refuseToOverwrite(File output, List<File> inputs) {
  if (!output.existsSync()) return;
  for (final input in inputs) {
    if (FileSystemEntity.identicalSync(input.path, output.path)) {
      throw Failure.usage("--output would overwrite '${input.shortPath}'");
    }
  }
}

/// Compiles [source] itself, so that it gives the entry name and is named in
/// messages. Text that an earlier transformer has changed only borrows its name.
Future<File> _compile(
  Compiler compiler,
  File input,
  File source,
  List<String> flags,
  Directory scratch,
) async {
  final text =
      source.hasBytesOf(input)
          ? source
          : input.copySync(scratch.createTempSync().file(source.name).path);
  final asset = scratch.file('asset');
  await compiler.run([
    '--input=${text.shortPath}',
    '--input-type=frag',
    '--include=${File(source.shortPath).parent.path}',
    '--sl=${asset.path}',
    '--depfile=${_depfileOf(asset).path}',
    ...flags,
  ]);
  return asset;
}

/// Where newer versions of Flutter look for the files that an output depends on.
File _depfileOf(File output) => File('${output.path}.d');

void _mergeDepfiles(List<File> assets, File output) {
  final inputs = assets.map((asset) {
    final rule = _depfileOf(asset).readAsStringSync();
    return rule.substring(rule.indexOf(': ') + 2).trim();
  });
  final target = output.path
      .replaceAll(Platform.pathSeparator, '/')
      .replaceAll(' ', r'\ ');
  _depfileOf(output).writeAsStringSync('$target: ${inputs.join(' ')}\n');
}
