// A git checkout that is laid out like LLVM's, with passes of our own in the place of two small ones.
#pragma once

#include <QString>

namespace lanescope::test {

class LlvmTree {
public:
    /// `instnamer` calls the entry block "ours". Where its file has `swaps = true`, it swaps the ways of each
    /// branch, and so miscompiles.
    static constexpr const char* pass = "lib/Transforms/Utils/InstructionNamer.cpp";
    /// It has that name for the entry block, which `count-visits` gives too.
    static constexpr const char* header = "lib/Transforms/Utils/Names.h";

    /// Of the linked release, unless `version` names another.
    explicit LlvmTree(const QString& name, QString version = {});

    void write(const QString& path, const QByteArray& content) const;
    void replace(const QString& path, const QByteArray& from, const QByteArray& to) const;
    QByteArray git(const QStringList& arguments) const;
    /// Gives the changes so far as a diff, and undoes them.
    QByteArray takeDiff() const;

    const QString root; ///< It has the folder llvm.
};

} // namespace lanescope::test
