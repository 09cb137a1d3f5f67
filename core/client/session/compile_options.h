// The options that say how to compile, for the command line and wherever else users type them.
#pragma once

#include "core/model/request.h"

#include <QCommandLineParser>

#include <variant>

namespace lanescope {

void declareCompileOptions(QCommandLineParser& parser);
/// Splits at spaces, and takes quotes as a shell does. The reverse of `shellCommand`.
QStringList wordsOf(const QString& typed);

/// Splits -Ifolder and -Dname, as compilers take them, into two words.
QStringList withSeparateValues(const QStringList& words);
/// Those given are laid over `options`. The other result is what is wrong with them.
std::variant<Options, QString> readCompileOptions(const QCommandLineParser& parser, Options options = {});
std::variant<Options, QString> readCompileOptions(const QString& text, const Options& options = {});

} // namespace lanescope
