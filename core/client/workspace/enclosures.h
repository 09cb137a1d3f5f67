// The files that travel in a workspace: kernels, the headers that they include, and the data of arguments.
#pragma once

#include "core/client/workspace/saved_workspace.h"

#include <QJsonObject>

#include <map>
#include <stdexcept>

namespace lanescope {

struct WorkspaceError : std::runtime_error {
    explicit WorkspaceError(const QString& message) : runtime_error(message.toStdString()) {}
};

constexpr qint64 maxWorkspaceMiB = 256;
WorkspaceError tooLargeError();

/// Collects files, and rewrites the paths that lead to them as names within the workspace.
class Packer {
public:
    /// With `keepsPaths`, for a copy that stays on this machine, only the kernels themselves are enclosed.
    explicit Packer(bool keepsPaths) : keepsPaths_(keepsPaths) {}

    /// The kernel's name, and its options.
    std::pair<QString, Options> pack(const SavedKernel& kernel);
    WaveInput pack(WaveInput input);
    const QJsonObject& files() const { return files_; }

private:
    /// Gives the folder that holds them, which files that are all the same share.
    QString enclose(const std::map<QString, QByteArray>& files);

    bool keepsPaths_;
    QJsonObject files_;
    std::map<std::map<QString, QByteArray>, QString> folders_;
    qint64 bytes_ = 0;
};

/// The reverse. Its methods throw for a name that is none of the workspace's.
class Unpacker {
public:
    Unpacker(const QJsonObject& files, bool keepsPaths);

    /// `ownPath` is where it lay on this machine, if paths were kept.
    std::shared_ptr<const Source> kernel(const QString& name, const QString& ownPath);
    Options unpack(Options options) const;
    WaveInput unpack(WaveInput input) const;

private:
    QString pathOf(const QString& name) const;

    bool keepsPaths_;
    QString folder_;
    std::map<QString, QByteArray> files_;
    std::map<QString, std::shared_ptr<const Source>> kernels_;
};

} // namespace lanescope
