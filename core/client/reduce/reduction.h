// Shrinks an input with llvm-reduce, which asks `lanescope check --expect` whether the finding is still
// there.
#pragma once

#include "core/client/reduce/scratch_folder.h"
#include "core/client/session/file_check.h"

#include <expected>

namespace lanescope {

struct Reduced {
    QByteArray test; ///< IR under a RUN line and a description of the finding.
    Finding finding;
};

struct ReductionError {
    std::string message;
    bool isBadInput = false;
};

class Reduction : public QObject {
    Q_OBJECT

public:
    enum class Effort : std::uint8_t {
        Quick, ///< Seconds: enough for a small generated kernel.
        Thorough,
    };

    /// Keeps the finding that matches `key`, or with no key the first that changes behaviour. `lanescope` is
    /// the program that llvm-reduce is to ask. Destroying the object stops the work.
    Reduction(Request request, TimeLimit limit, std::string key, Effort effort, QString lanescope);
    ~Reduction() override;

    bool isRunning() const { return stage_ != Stage::Done; }
    /// Once it has finished.
    const std::expected<Reduced, ReductionError>& result() const;
    /// Runs an event loop until it has finished.
    void wait();

Q_SIGNALS:
    /// "Reducing hang:sink: 912 bytes".
    void progressed(const std::string& status);
    void finished();

private:
    enum class Stage : std::uint8_t { Checking, Printing, Shrinking, Confirming, Done };

    void check(Stage stage);
    void takeVerdict();
    void print(const std::string& function);
    void shrink(const std::string& module);
    void confirm();
    void finish(std::expected<Reduced, ReductionError> result);
    void fail(std::string message, bool isBadInput = false);

    Stage stage_ = Stage::Checking;
    Request request_;
    TimeLimit limit_;
    std::string key_;
    Effort effort_;
    QString lanescope_;
    Opened opened_;
    std::unique_ptr<FileCheck> check_;
    std::unique_ptr<Recording> printing_;
    ScratchFolder folder_;
    QProcess reducer_;
    QTimer watching_;
    std::expected<Reduced, ReductionError> result_;
};

} // namespace lanescope
