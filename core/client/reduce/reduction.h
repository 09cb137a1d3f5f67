// Has an engine shrink an input while a finding stays, and makes a test of the result.
#pragma once

#include "core/client/session/file_check.h"

#include <expected>

namespace lanescope {

struct Reduced {
    QByteArray test; ///< The code under a RUN line, a description of the finding and lines for FileCheck.
    Finding finding;
    std::vector<std::string> operations;
    Request request; ///< Checks the test.
    std::string llvmVersion;
};

struct ReductionError {
    std::string message;
    bool isBadInput = false;
};

class Reduction : public QObject {
    Q_OBJECT

public:
    /// Keeps the finding that matches `key`, or with no key the first that changes behaviour. Destroying the
    /// object stops the work.
    Reduction(Request request, TimeLimit limit, std::string key);

    bool isRunning() const { return stage_ != Stage::Done; }
    /// Once it has finished.
    const std::expected<Reduced, ReductionError>& result() const;
    /// Finishes soon, with the smallest version so far.
    void stop();
    /// Runs an event loop until it has finished.
    void wait();

Q_SIGNALS:
    /// "Reducing hang:sink: 12 of 340 instructions are left".
    void progressed(const std::string& status);
    void finished();

private:
    enum class Stage : std::uint8_t { Checking, Shrinking, Compiling, Done };

    void takeVerdict();
    void record(Stage stage, const Request& request);
    void follow();
    void takeShrunk();
    void finish(std::expected<Reduced, ReductionError> result);
    void fail(std::string message, bool isBadInput = false);

    Stage stage_ = Stage::Checking;
    Request request_;
    TimeLimit limit_;
    std::string key_;
    Opened opened_;
    std::string stopOption_; ///< With which llc prints the IR as the guilty pass leaves it.
    FileCheck check_;
    std::unique_ptr<Recording> recording_;
    Shrunk shrunk_;
    int instructionsAtStart_ = 0;
    std::expected<Reduced, ReductionError> result_;
};

} // namespace lanescope
