#include "core/client/session/preview.h"

namespace lanescope {

void Preview::start(Request request, TimeLimit limit) {
    clear();
    request.scope = Scope::Preview;
    request_ = request;
    limit_ = limit;
    if (!request.options.passes.empty())
        return startFull();
    request.capture = Capture::Selected;
    request.steps = {"structurizecfg"};
    firstPicture_ = std::make_unique<Recording>(request, limit_);
    connect(firstPicture_.get(), &Recording::updated, this, &Preview::firstPictureUpdated);
}

void Preview::startFull() {
    full_ = std::make_unique<Recording>(request_, limit_);
    connect(full_.get(), &Recording::updated, this, &Preview::updated);
}

void Preview::firstPictureUpdated() {
    const auto& failure = firstPicture_->trace().failure();
    if (!firstPicture_->isRunning() && (!failure || failure->kind != Failure::Kind::Cancelled))
        startFull();
    Q_EMIT updated();
}

void Preview::clear() {
    firstPicture_.reset();
    full_.reset();
}

void Preview::cancel() {
    for (Recording* recording : {firstPicture_.get(), full_.get()})
        if (recording)
            recording->cancel();
}

} // namespace lanescope
