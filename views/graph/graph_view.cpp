#include "views/graph/graph_view.h"

#include "views/graph/framing.h"
#include "views/graph/pane_header.h"
#include "views/scene/fold_choices.h"
#include "views/scene/sizes.h"

#include <QVBoxLayout>

namespace lanescope {
namespace {

/// Below this, Fit folds the graph into an overview.
constexpr double legibleZoom = 0.4;
constexpr double overviewZoom = 1;
constexpr double openingZoom = 1.3;
constexpr double closingZoom = 0.5;
constexpr double zoomAfterFolding = 0.85;

const char* placeholderFor(const Recording* recording, bool comparesFolder) {
    if (recording)
        return recording->isRunning() ? "Compiling…" : "";
    return comparesFolder ? "Comparing the folder…" : "Open a kernel, or drop a file here.";
}

} // namespace

GraphView::GraphView(Workspace& workspace) : workspace_(workspace) {
    setChildrenCollapsible(false);
    setHandleWidth(1);
    for (const Side side : bothSides) {
        panes_[side] = new GraphPane(workspace, side);
        auto* column = new QWidget;
        auto* layout = new QVBoxLayout(column);
        layout->setContentsMargins({});
        layout->setSpacing(0);
        layout->addWidget(new PaneHeader(workspace, side));
        layout->addWidget(panes_[side], 1);
        addWidget(column);
        connect(panes_[side], &GraphPane::steered, this,
                [this, side](const Camera& from) { follow(side, from); });
        connect(panes_[side], &GraphPane::zoomed, this,
                [this, side](const Camera& from, QPointF onScreen) { unfoldByZoom(side, from, onScreen); });
        connect(panes_[side], &GraphPane::resized, this, [this] {
            if (keptParts_)
                showKeptParts();
            else if (isFitted_)
                fitWhole();
            else if (framesItself() || (isChangingMode_ && !steered_))
                frame(Camera::maxZoom);
        });
    }
    setSizes({1000, 1000});
    setFocusProxy(panes_.after);
    connect(&workspace.presenter, &Presenter::shownChanged, this, &GraphView::showPicture);
    connect(&workspace.session, &Session::updated, this, &GraphView::showPlaceholders);
    connect(&workspace.folder, &FolderComparing::started, this, &GraphView::showPlaceholders);
    connect(&workspace.selection, &Selection::picked, this, &GraphView::revealSelection);
    connect(&workspace.cursor, &StepCursor::changed, this, &GraphView::showBeforeIfUseful);
    connect(&workspace.presenter, &Presenter::shownChanged, this, &GraphView::showBeforeIfUseful);
    connect(&workspace.wave, &WavePlayer::moved, this, &GraphView::revealWave);
    connect(&workspace.options, &ViewOptions::presentsChanged, this, [this] {
        isChangingMode_ = true;
        showBeforeIfUseful();
        if (!keptParts_)
            resetView();
    });
    connect(&workspace.sight, &Sight::wanted, this, [this](const Sides<QRectF>& parts) {
        keptParts_ = parts;
        showKeptParts();
    });
    showPlaceholders();
}

void GraphView::showBeforeIfUseful() {
    const Steps steps = workspace_.session.steps();
    if (shown_.comparison && (shown_.hasBefore || framesWhole_ || workspace_.options.presents()))
        widget(0)->setVisible(shown_.hasBefore);
    else if (!steps.mayGrow) // with no pass to step to, as in a MIR file, the one graph gets all the room
        widget(0)->setVisible(steps.count() == 0 || workspace_.cursor.listed().size() > 1 ||
                              workspace_.comparing.isOn());
}

void GraphView::setFramesWhole(bool on) {
    framesWhole_ = on;
    showBeforeIfUseful();
    resetView();
}

void GraphView::revealWave() {
    for (const Side side : bothSides) {
        const WaveOverlay* wave = workspace_.selection.emphasis(side).wave.get();
        const Scene* scene = panes_[side]->scene();
        if (!wave || wave->currentBlock == none || !scene ||
            shown_.comparison.get() != workspace_.presenter.comparison())
            continue;
        const SceneNode& node = scene->nodes[scene->nodeOfBlock[wave->currentBlock]];
        QRectF rect = node.rect;
        // A block of machine code may be far taller than the pane.
        if (const auto row = std::ranges::find(node.rows, wave->currentInstruction, &SceneRow::instruction);
            wave->currentInstruction != none && row != node.rows.end()) {
            constexpr int rowsAround = 3;
            rect.setTop(rect.top() + sizes::titleHeight +
                        static_cast<double>(row - node.rows.begin() - rowsAround) * sizes::rowHeight);
            rect.setHeight((2 * rowsAround + 1) * sizes::rowHeight);
        }
        if (!panes_[side]->camera().visible().contains(rect)) {
            panes_[side]->setCamera(panes_[side]->camera().revealing(rect));
            steered_ = true;
            keptParts_.reset();
        }
    }
}

void GraphView::showKeptParts() {
    if (!shown_.comparison)
        return;
    Sides<QRectF> filled;
    double zoom = Camera::maxZoom;
    for (const Side side : bothSides) {
        filled[side] = (*keptParts_)[side] & QRectF({}, shown_.comparison->scenes[side].size);
        if (const QSizeF view = panes_[side]->camera().view; panes_[side]->scene() && !filled[side].isEmpty())
            zoom = std::min(
                {zoom, view.width() / filled[side].width(), view.height() / (*keptParts_)[side].height()});
    }
    if (filled.after.isEmpty())
        return resetView();
    steered_ = true;
    isFitted_ = false;
    for (const Side side : bothSides) {
        const Camera camera{{}, std::max(zoom, Camera::minZoom), panes_[side]->camera().view};
        const double slack = std::max(camera.view.width() / camera.zoom - filled[side].width(), 0.0) / 2;
        const double x = std::clamp((*keptParts_)[side].center().x(), filled[side].center().x() - slack,
                                    filled[side].center().x() + slack);
        panes_[side]->setCamera(camera.holding({x, (*keptParts_)[side].top()}, {camera.view.width() / 2, 0}));
    }
}

void GraphView::showPlaceholders() {
    if (workspace_.presenter.comparison())
        return;
    const Recording* recording = workspace_.session.recording();
    panes_.before->setComparison(nullptr, {});
    panes_.after->setComparison(nullptr, placeholderFor(recording, workspace_.folder.isOn()));
}

void GraphView::showPicture() {
    isChangingMode_ = false;
    if (workspace_.presenter.shown().comparison != shown_.comparison &&
        std::exchange(keptParts_, std::nullopt) && workspace_.options.presents())
        steered_ = false;
    const Shown earlier = std::exchange(shown_, workspace_.presenter.shown());
    const Selection& selection = workspace_.selection;
    const Sides<int> earlierSelected =
        std::exchange(selectedBlocks_, {selection.block(Side::Before), selection.block(Side::After)});
    if (!shown_.comparison)
        return showPlaceholders();
    const Sides<Camera> cameras{panes_.before->camera(), panes_.after->camera()};
    const Sides<const Scene*> scenes{panes_.before->scene(), panes_.after->scene()};
    panes_.before->setComparison(shown_.hasBefore ? shown_.comparison : nullptr,
                                 "No pass has run yet.\nPress → for the first that changes something.");
    panes_.after->setComparison(shown_.comparison, "The function was deleted.");
    if (!earlier.comparison || earlier.function != shown_.function)
        return resetView();

    const Recipe& was = earlier.comparison->recipe;
    const Recipe& is = shown_.comparison->recipe;
    isFitted_ = isFitted_ && was.folding == is.folding;
    if (std::exchange(fitsNextPicture_, false) || isFitted_) {
        fitWhole();
    } else if (const auto pivot = std::exchange(pivot_, std::nullopt);
               pivot && was.snapshots == is.snapshots) {
        const auto& [side, block] = *pivot;
        const QPointF onScreen = cameras[side].toScreen(anchorOf(*scenes[side], block));
        panes_[side]->setCamera(Camera{{}, zoomAfterFolding, cameras[side].view}.holding(
            anchorOf(*panes_[side]->scene(), block), onScreen));
        alignWith(side);
    } else if (framesItself()) {
        // Stepping only ever zooms out, or the picture would pump.
        frame(was.detail == is.detail && was.folding == is.folding && !framesWhole_ &&
                      !workspace_.options.presents()
                  ? cameras.after.zoom
                  : Camera::maxZoom);
    } else {
        const Side leader = scenes[selection.side()] ? selection.side() : Side::After;
        for (const Side side : bothSides)
            if (scenes[side] && panes_[side]->scene())
                panes_[side]->setCamera(holdStill(*scenes[side], cameras[side], *panes_[side]->scene(),
                                                  {earlierSelected[side], selectedBlocks_[side]}));
        const Side other = opposite(leader);
        if (!scenes[other] || earlierSelected[other] == none || selectedBlocks_[other] == none)
            alignWith(leader);
    }
    for (const Side side : bothSides)
        if (workspace_.options.glides() && scenes[side] && panes_[side]->scene())
            panes_[side]->glideFrom(*scenes[side], cameras[side]);
}

void GraphView::resetView() {
    isFitted_ = fitsNextPicture_ = false;
    pivot_.reset();
    keptParts_.reset();
    steered_ = false;
    frame(Camera::maxZoom);
}

void GraphView::frame(double maxZoom) {
    if (!shown_.comparison)
        return;
    const Comparison& comparison = *shown_.comparison;
    double zoom = std::min(
        maxZoom, firstZoom(comparison, {panes_.before->camera(), panes_.after->camera()}, shown_.hasBefore));
    double whole = panes_.after->camera().zoomToFit(comparison.scenes.after.size);
    if (shown_.hasBefore)
        whole = std::min(whole, panes_.before->camera().zoomToFit(comparison.scenes.before.size));
    if (workspace_.options.presents()) // whole, unless that could not be read from the back of a room
        zoom = std::clamp(whole, 0.7, 2.6);
    else if (framesWhole_)
        zoom = std::clamp(whole, 0.5, 1.25);
    for (const Side side : bothSides)
        panes_[side]->setCamera(firstLook(comparison.scenes[side], {{}, zoom, panes_[side]->camera().view}));
    if (panes_.after->camera().visible().top() > 0)
        alignWith(Side::After);
}

void GraphView::fit() {
    if (!shown_.comparison)
        return;
    fitWhole();
    if (panes_.after->camera().zoom < legibleZoom)
        showOverview();
}

void GraphView::showOverview() {
    const Folding overview{.overviewAbove = 0};
    fitsNextPicture_ = workspace_.options.folding() != overview;
    workspace_.options.setFolding(overview);
}

void GraphView::unfoldByZoom(Side side, const Camera& from, QPointF onScreen) {
    Folding folding = workspace_.options.folding();
    const Camera& camera = panes_[side]->camera();
    const Scene& scene = shown_.comparison->scenes[side];
    if (!folding.overviewAbove || folding != shown_.comparison->recipe.folding)
        return;
    const bool opens = camera.zoom > from.zoom && camera.zoom > openingZoom;
    const bool closes = camera.zoom < from.zoom && camera.zoom < closingZoom && !folding.openings.empty();
    const QPointF point = camera.toScene(onScreen);
    int nearest = none;
    const auto distanceTo = [&](int node) {
        return scene.nodes[node].rect.contains(point)
                   ? 0
                   : (scene.nodes[node].rect.center() - point).manhattanLength();
    };
    for (int node = 0; node < std::ssize(scene.nodes); ++node)
        if ((closes || (opens && scene.nodes[node].group.part)) &&
            scene.nodes[node].rect.intersects(camera.visible()) &&
            (nearest == none || distanceTo(node) < distanceTo(nearest)))
            nearest = node;
    if (nearest == none)
        return;
    pivot_ = {side, scene.nodes[nearest].block()};
    if (closes)
        folding.openings.pop_back();
    workspace_.options.setFolding(closes ? folding : withUnfolded(folding, scene, nearest));
}

void GraphView::fitWhole() {
    keptParts_.reset();
    if (!shown_.comparison)
        return;
    steered_ = true;
    isFitted_ =
        shown_.comparison->recipe.folding.overviewAbove && shown_.comparison->recipe.folding.openings.empty();
    double zoom = shown_.comparison->recipe.folding.overviewAbove ? overviewZoom : 1.5;
    for (const Side side : bothSides)
        zoom = std::min(zoom, panes_[side]->camera().zoomToFit(shown_.comparison->scenes[side].size));
    for (const Side side : bothSides)
        panes_[side]->setCamera(
            Camera{{}, zoom, panes_[side]->camera().view}.atTopOf(shown_.comparison->scenes[side].size, 0));
}

void GraphView::zoomBy(double factor) {
    keptParts_.reset();
    steered_ = true;
    isFitted_ = false;
    const Camera from = panes_.after->camera();
    QPointF pivot;
    for (const Side side : bothSides) {
        const Camera& camera = panes_[side]->camera();
        const Scene* scene = panes_[side]->scene();
        const QRectF filled = scene ? camera.visible() & QRectF({}, scene->size) : QRectF();
        QPointF still = camera.toScreen((filled.isEmpty() ? camera.visible() : filled).center());
        if (scene && selectedBlocks_[side] != none &&
            camera.visible().contains(anchorOf(*scene, selectedBlocks_[side])))
            still = camera.toScreen(anchorOf(*scene, selectedBlocks_[side]));
        pivot = still;
        const Camera zoomed = camera.zoomedTo(camera.zoom * factor, still);
        panes_[side]->setCamera(scene ? zoomed.keptNear(scene->size) : zoomed);
    }
    if (panes_.after->scene())
        unfoldByZoom(Side::After, from, pivot);
}

void GraphView::follow(Side leader, const Camera& from) {
    keptParts_.reset();
    steered_ = true;
    isFitted_ = false;
    const Scene& led = shown_.comparison->scenes[leader];
    const Scene& other = shown_.comparison->scenes[opposite(leader)];
    const Camera& to = panes_[leader]->camera();
    Camera camera = panes_[opposite(leader)]->camera();
    // The panes may start out of step; that fades with distance, so that the follower never jumps.
    const QPointF moved = to.centre - from.centre;
    const double lag = camera.centre.y() - correspondingPoint(led, other, from.centre).y();
    const QPointF target = correspondingPoint(led, other, to.centre);
    camera.centre.ry() = target.y() + lag * std::exp(-std::abs(moved.y()) * to.zoom / 250);
    const bool fitsAcross = other.size.width() * to.zoom <= camera.view.width();
    camera.centre.rx() +=
        fitsAcross ? moved.x() : target.x() - correspondingPoint(led, other, from.centre).x();
    camera.zoom = to.zoom;
    panes_[opposite(leader)]->setCamera(camera.keptNear(other.size));
}

void GraphView::alignWith(Side leader) {
    const Side side = opposite(leader);
    const Scene& led = shown_.comparison->scenes[leader];
    const Scene& other = shown_.comparison->scenes[side];
    const Camera& lead = panes_[leader]->camera();
    Camera camera = panes_[side]->camera();
    camera.zoom = lead.zoom;
    const bool bothSelected = selectedBlocks_[leader] != none && selectedBlocks_[side] != none;
    const QPointF point =
        selectedBlocks_[leader] != none ? anchorOf(led, selectedBlocks_[leader]) : lead.centre;
    camera = camera.holding(bothSelected ? anchorOf(other, selectedBlocks_[side])
                                         : correspondingPoint(led, other, point),
                            {camera.view.width() / 2, lead.toScreen(point).y()});
    camera.centre.setX(firstLook(other, camera).centre.x());
    if (other.size.width() * camera.zoom > camera.view.width())
        camera.centre.setX(
            (bothSelected ? anchorOf(other, selectedBlocks_[side]) : correspondingPoint(led, other, point))
                .x());
    panes_[side]->setCamera(camera);
}

void GraphView::revealSelection() {
    const Selection& selection = workspace_.selection;
    selectedBlocks_ = {selection.block(Side::Before), selection.block(Side::After)};
    const Side leader = selection.side();
    if (selectedBlocks_[leader] == none)
        return;
    const auto rectOn = [&](Side side) {
        const Scene& scene = shown_.comparison->scenes[side];
        return scene.nodes[scene.nodeOfBlock[selectedBlocks_[side]]].rect;
    };
    const auto isInView = [&](Side side) {
        const QRectF visible = panes_[side]->camera().visible();
        const QRectF rect = rectOn(side);
        const QRectF seen = visible & rect;
        return seen.height() >= std::min(rect.height(), visible.height() / 3) - 1 &&
               seen.width() >= std::min(rect.width(), visible.width()) / 2;
    };
    const bool moves = !isInView(leader);
    if (moves)
        panes_[leader]->setCamera(panes_[leader]->camera().revealing(rectOn(leader)));
    if (selectedBlocks_[opposite(leader)] == none ? moves : !isInView(opposite(leader)))
        alignWith(leader);
    steered_ |= moves;
    if (moves)
        keptParts_.reset();
}

} // namespace lanescope
