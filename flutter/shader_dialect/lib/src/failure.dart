/// Ends the run, with a status that means what shader-cross's does.
final class Failure implements Exception {
  const Failure(String this.message) : status = 1;

  /// The command line is wrong.
  const Failure.usage(String this.message) : status = 2;

  /// shader-cross has already said what is wrong.
  const Failure.reported(this.status) : message = null;

  final String? message;
  final int status;
}
