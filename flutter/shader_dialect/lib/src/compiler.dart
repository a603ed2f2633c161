/// Finds and runs shader-cross.
library;

import 'dart:io';

import 'failure.dart';
import 'files.dart';

final class Compiler {
  /// The program at [argument], else at `$SHADER_CROSS`, else on `PATH`.
  factory Compiler.find(String? argument) {
    if (argument != null) return Compiler._named(argument, '--shader-cross');
    final variable = Platform.environment['SHADER_CROSS'] ?? '';
    if (variable.isNotEmpty) return Compiler._named(variable, 'SHADER_CROSS');

    final folders = Platform.environment['PATH'] ?? '';
    for (final folder in folders.split(Platform.isWindows ? ';' : ':')) {
      if (folder.isEmpty) continue;
      final program = _findProgram('$folder/shader-cross');
      if (program != null) return Compiler._(program);
    }
    throw const Failure(
      'cannot find shader-cross; put its folder on PATH, set SHADER_CROSS to '
      "the program, or add --shader-cross=FILE to the transformer's args",
    );
  }

  factory Compiler._named(String path, String origin) => Compiler._(
    _findProgram(path) ??
        (throw Failure("$origin names '$path', which is not a program")),
  );

  const Compiler._(this._program);

  final File _program;

  /// The compiler writes its messages to this process's own streams.
  Future<void> run(List<String> arguments) async {
    final Process process;
    try {
      process = await Process.start(
        _program.absolute.path,
        arguments,
        mode: ProcessStartMode.inheritStdio,
      );
    } on ProcessException catch (error) {
      throw Failure("cannot run '${_program.shortPath}': ${error.message}");
    }
    final status = await process.exitCode;
    if (status < 0) throw Failure('shader-cross was killed ($status)');
    if (status > 0) throw Failure.reported(status);
  }
}

File? _findProgram(String path) {
  const anyoneMayExecute = 0x49; // 0111
  bool isProgram(File file) =>
      file.existsSync() &&
      (Platform.isWindows || file.statSync().mode & anyoneMayExecute != 0);
  return [File(path), File('$path.exe')].where(isProgram).firstOrNull;
}
