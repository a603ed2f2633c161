import 'dart:io';

import 'package:shader_dialect/src/failure.dart';
import 'package:shader_dialect/src/options.dart';
import 'package:shader_dialect/src/transform.dart';

Future<void> main(List<String> arguments) async {
  if (arguments.contains('--help')) {
    stdout.write(Options.usage);
    return;
  }
  try {
    await transform(Options.parse(arguments));
  } on Failure catch (failure) {
    _report(failure);
  } on FileSystemException catch (error) {
    final reason = error.osError?.message ?? error.message;
    _report(Failure("'${error.path}': $reason"));
  }
}

void _report(Failure failure) {
  if (failure.message case final message?) {
    stderr.writeln('shader_dialect: error: $message');
  }
  exitCode = failure.status;
}
