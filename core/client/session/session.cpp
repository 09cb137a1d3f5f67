#include "core/client/session/session.h"

#include "core/client/session/files.h"
#include "core/model/invariant.h"
#include "core/model/source_signs.h"

#include <QDir>

namespace lanescope {
namespace {

/// A smaller module is through the pipeline before a second engine would have helped.
constexpr std::size_t previewFromBytes = 48 << 10;
/// An edit that takes longer than this is shown step by step, like a file that was just opened.
constexpr int patienceMilliseconds = 250;

} // namespace

Session::Session() {
    connect(&preview_, &Preview::updated, this, &Session::updated);
}

void Session::enter(State state) {
    invariant(whole_ != nullptr && state != State::Closed,
              "a session that was opened always has a recording on show");
    invariant((attempt_ == nullptr) == (state == State::Showing),
              "there is an attempt exactly while the latest text is not on show");
    state_ = state;
}

void Session::open(const QString& path, const Options& options, const std::string& function) {
    path_ = fileMeantBy(path);
    request_ = {.options = options, .function = function};
    function_.clear();
    read();
    start(true);
}

void Session::openText(const QString& text, const Options& options, const QString& name) {
    TextForm form;
    openSource(sourceFrom(name, text.toUtf8(), &form), options, {});
    form_ = form;
}

void Session::openSource(Source source, const Options& options, const std::string& function) {
    path_.clear();
    request_ = {.options = options, .function = function};
    function_.clear();
    unreadable_.reset();
    form_ = {.encoding = QByteArrayView(source.bytes).isValidUtf8() ? QStringConverter::Utf8
                                                                    : QStringConverter::Latin1};
    source_ = std::move(source);
    Q_EMIT sourceReplaced();
    start(true);
}

void Session::reload() {
    if (state_ == State::Closed)
        return;
    if (path_ != "-" && !path_.isEmpty())
        read();
    EnginePreparation::forgetAll();
    attemptSource();
}

void Session::edit(const QString& text) {
    unreadable_.reset();
    const QFileInfo name(QString::fromStdString(source_.path));
    const Source earlier = std::exchange(source_, sourceFrom(name.filePath(), text.toUtf8()));
    // A text that has no file follows what is typed into it, whatever its first name said.
    if (const Source typed = path_.isEmpty() ? sourceFrom({}, text.toUtf8()) : Source();
        holdsCode(typed.bytes) && typed.kind != source_.kind &&
        (typed.kind != kindOf({}, earlier.bytes) || !holdsCode(earlier.bytes)))
        source_ = {QDir::cleanPath(name.dir().filePath(defaultNameFor(typed))).toStdString(), typed.bytes,
                   typed.kind};
    attemptSource();
}

void Session::savedAs(const QString& path) {
    path_ = path;
    const Source::Kind earlier = source_.kind;
    source_ = sourceFrom(path, QByteArray::fromStdString(source_.bytes));
    // The name may tell another language, and other headers may lie beside it.
    if (source_.kind != earlier || (source_.needsClang() && source_.path != shownPath()))
        attemptSource();
}

void Session::setOptions(const Options& options) {
    if (options == request_.options)
        return;
    request_.options = options;
    if (state_ != State::Closed)
        start(false);
}

void Session::read() {
    auto result = readSource(path_, &form_);
    if (auto* failure = std::get_if<Failure>(&result)) {
        unreadable_ = std::move(*failure);
    } else {
        unreadable_.reset();
        source_ = std::get<Source>(std::move(result));
    }
    Q_EMIT sourceReplaced();
}

/// Snapshots of dumps are dear, and a library has thousands of kernels, so they are taken only of the
/// function in view.
bool Session::recordsOneFunction() const {
    constexpr std::size_t largeBinary = 4 << 20;
    return source_.kind == Source::Kind::Log ||
           (source_.kind == Source::Kind::Binary && source_.bytes.size() > largeBinary) ||
           EnginePreparation::readsDumps(request_.options);
}

Request Session::wholeRequest() const {
    Request request{source_, request_.options, request_.function};
    request.expectsEdits = true;
    if (recordsOneFunction()) {
        request.scope = Scope::Function;
        request.function = function_.empty() ? request_.function : function_;
    }
    return request;
}

std::unique_ptr<Recording> Session::recordSource() const {
    return unreadable_ ? std::make_unique<Recording>(*unreadable_)
                       : std::make_unique<Recording>(wholeRequest(), limit_);
}

void Session::watchPatch() {
    const Options& options = request_.options;
    if (options.llvmSource.empty())
        return patchWatcher_.reset();
    if (patchWatcher_ && patchWatcher_->watches(options))
        return;
    // It may have changed since it was last in use.
    EnginePreparation::forgetAll();
    patchWatcher_ = std::make_unique<SourceWatcher>(options);
    connect(patchWatcher_.get(), &SourceWatcher::saved, this, [this] {
        EnginePreparation::forgetAll();
        attemptSource();
    });
}

void Session::start(bool anotherFile) {
    watchPatch();
    attempt_.reset();
    if (unreadable_ && anotherFile)
        source_ = {};
    adopt(recordSource(), anotherFile);
}

void Session::attemptSource() {
    request_.function.clear();
    if (!whole_->trace().opened())
        return start(false);
    attempt_ = recordSource();
    enter(attempt_->isRunning() ? State::Recompiling : State::Rejected);
    sinceAttempt_.start();
    connect(attempt_.get(), &Recording::updated, this, &Session::attemptUpdated, Qt::QueuedConnection);
    Q_EMIT updated();
}

void Session::attemptUpdated() {
    if (state_ != State::Recompiling)
        return;
    const Trace& trace = attempt_->trace();
    if (trace.opened() && (!attempt_->isRunning() || sinceAttempt_.hasExpired(patienceMilliseconds)))
        return adopt(std::move(attempt_), false);
    if (!attempt_->preparing().isEmpty())
        Q_EMIT updated();
    if (attempt_->isRunning())
        return;
    // The function in view may have been renamed.
    if (recordsOneFunction() && trace.failure()->remedy == Failure::Remedy::OtherFunction &&
        !function_.empty()) {
        function_.clear();
        return attemptSource();
    }
    enter(State::Rejected);
    Q_EMIT updated();
}

void Session::adopt(std::unique_ptr<Recording> recording, bool anotherFile) {
    request_.source = source_;
    whole_ = std::move(recording);
    enter(State::Showing);
    connect(whole_.get(), &Recording::updated, this, &Session::wholeUpdated);
    startPreview();
    Q_EMIT restarted(anotherFile);
    if (anotherFile)
        Q_EMIT functionChanged();
    wholeUpdated();
}

bool Session::isIdle() const {
    return state_ == State::Closed || (state_ != State::Recompiling && !whole_->isRunning());
}

void Session::startPreview() {
    preview_.clear();
    const Steps known = stepsIn(whole_.get());
    // A run that failed in one function leaves the later ones unfinished too.
    const auto& failure = known.trace->failure();
    const bool cutShort = failure && failure->kind != Failure::Kind::BadInput &&
                          failure->kind != Failure::Kind::Cancelled && known.function &&
                          !known.function->isComplete();
    if (!(known.mayGrow || cutShort) || request_.source.bytes.size() < previewFromBytes ||
        request_.source.needsClang() || request_.source.isFinished() || recordsOneFunction())
        return;
    whole_->giveWay();
    preview_.start(requestFor(Job::Record), limit_);
}

void Session::wholeUpdated() {
    const Trace& trace = whole_->trace();
    if (trace.opened() && !trace.findFunction(function_))
        function_ = trace.function(trace.opened()->chosen).info().name;
    if (trace.compiled() && request_.source.needsClang()) {
        request_.source = {source_.path, *trace.compiled(), Source::Kind::Compiled};
        startPreview();
    }
    const Steps whole = stepsIn(whole_.get());
    // After a failure elsewhere in the module, the preview may be all there is of this function.
    const bool succeeded = !whole.mayGrow && !trace.failure();
    if (succeeded || (whole.function && whole.function->isComplete()) ||
        (trace.opened() && trace.functions().size() == 1))
        preview_.dropFull();
    if (const Recording* first = preview_.firstPicture();
        first && (succeeded || (first->isRunning() && whole.function && whole.function->isComplete())))
        preview_.dropFirstPicture();
    Q_EMIT updated();
}

void Session::setFunction(const std::string& name) {
    if (name == function_)
        return;
    function_ = name;
    if (recordsOneFunction())
        start(false);
    else
        startPreview();
    Q_EMIT functionChanged();
    Q_EMIT updated();
}

void Session::cancel() {
    preview_.cancel();
    for (Recording* recording : {attempt_.get(), whole_.get()})
        if (recording)
            recording->cancel();
}

Request Session::requestFor(Job job) const {
    Request request = request_;
    request.job = job;
    request.scope = Scope::Function;
    if (!function_.empty())
        request.function = function_;
    return request;
}

void Session::repeatUpdate() {
    if (state_ != State::Closed)
        Q_EMIT updated();
}

Steps Session::stepsIn(const Recording* recording) const {
    if (!recording)
        return {};
    const Trace& trace = recording->trace();
    Steps steps{.trace = &trace, .isPreview = recording != whole_.get()};
    if (trace.opened())
        steps.function =
            steps.isPreview ? &trace.function(trace.opened()->chosen) : trace.findFunction(function_);
    steps.mayGrow = recording->isRunning() && !(steps.function && steps.function->isComplete());
    return steps;
}

Steps Session::steps() const {
    const Steps whole = stepsIn(whole_.get());
    const Steps preview = stepsIn(preview_.full());
    Steps first = stepsIn(preview_.firstPicture());
    first.mayGrow |= preview.mayGrow || whole.mayGrow;
    // A recording that has only just reached a step may not have its snapshot yet.
    const Steps& further = preview.count() > whole.count() ? preview : whole;
    return first.mayGrow && first.count() > 0 && first.count() >= further.count() ? first : further;
}

} // namespace lanescope
