/// Finds the paths in a pubspec without a YAML parser.
///
/// It may list too much: the caller keeps only files that exist and have the
/// input's name and contents. So the structure, and with it anchors and
/// aliases, can be ignored.
library;

final _quotedOrComment = RegExp(
  r'''(?<=^|[\s\[{,:])(?:"((?:[^"\\]|\\.)*)"|'((?:[^']|'')*)')|(?<=^|\s)#.*''',
);
final _dashesKeysAndAnchors = RegExp(r'^(?:\s*(?:-|[\w-]+\s*:|[&!]\S*)\s)*');
final _flowPunctuation = RegExp(r'[\[\]{},]');

/// Every value in [yaml] that is written on one line.
Set<String> listScalars(String yaml) {
  final scalars = <String>{};
  for (final line in yaml.split(RegExp(r'[\r\n]+'))) {
    final plain = line.replaceAllMapped(_quotedOrComment, (match) {
      if (match[1] case final text?) {
        scalars.add(text.replaceAllMapped(RegExp(r'\\(.)'), (m) => m[1]!));
      } else if (match[2] case final text?) {
        scalars.add(text.replaceAll("''", "'"));
      }
      return '';
    });
    // A comma ends a value only within brackets, so try it both ways.
    for (final part in [plain, ...plain.split(_flowPunctuation)]) {
      scalars.add(part.replaceFirst(_dashesKeysAndAnchors, '').trim());
    }
  }
  return scalars..remove('');
}
