#include "views/graph/graph_menu.h"

#include "views/scene/fold_choices.h"

#include <QApplication>
#include <QClipboard>

namespace lanescope {
namespace {

constexpr std::size_t maxFoldsOffered = 8;

QString textOf(const Snapshot& snapshot, const Block& block) {
    std::string text = block.name + ":\n";
    for (const Instruction& instruction : block.instructions)
        text.append("  ").append(snapshot.text(instruction)).append("\n");
    return QString::fromStdString(text);
}

void offerWhatIf(QMenu& menu, Workspace& workspace, const Snapshot& snapshot, const Block& block) {
    const Steps steps = workspace.session.steps();
    if (snapshot.cycles.empty() || block.role == Role::Flow || steps.count() == 0 ||
        steps.function->lastIrStep() == none)
        return;
    // The engine knows a block of the input by the name that it has there.
    const Snapshot input = steps.function->snapshotAfter(0).unpack();
    const int original = input.find(block.origin);
    const std::string& ownName = block.irName.empty() ? block.name : block.irName;
    const std::string name = original != none ? input.blocks[original].name : ownName;
    QAction* action = menu.addAction("Order inside the loop", &menu, [&workspace, name] {
        if (workspace.session.steps().function)
            workspace.comparing.toggleOrderInside(name);
    });
    action->setCheckable(true);
    action->setChecked(std::ranges::count(workspace.session.options().orderInside, name) > 0);
}

} // namespace

QMenu* createGraphMenu(Workspace& workspace, const Scene& scene, int node, QWidget* parent) {
    auto* menu = new QMenu(parent);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    ViewOptions& options = workspace.options;
    // The picture may change while the menu is open, so each action carries its whole result.
    const auto offer = [&](QString label, const Folding& folding) {
        menu->addAction(label.replace('&', "&&"), menu, [&options, folding] { options.setFolding(folding); })
            ->setEnabled(folding != options.folding());
    };
    if (node != none) {
        if (scene.nodes[node].group.isFolded())
            offer("Unfold", withUnfolded(options.folding(), scene, node));
        std::vector<FoldChoice> choices = foldsAround(scene, node);
        choices.resize(std::min(choices.size(), maxFoldsOffered));
        for (const FoldChoice& choice : choices)
            offer("Fold " + QString::fromStdString(choice.description),
                  withFolded(options.folding(), choice.fold));
    }
    offer("Unfold all", {});
    if (node != none) {
        menu->addSeparator();
        offerWhatIf(*menu, workspace, scene.snapshot, scene.snapshot.blocks[scene.nodes[node].block()]);
        menu->addAction("Copy block", menu,
                        [text = textOf(scene.snapshot, scene.snapshot.blocks[scene.nodes[node].block()])] {
                            QApplication::clipboard()->setText(text);
                        });
    }
    return menu;
}

} // namespace lanescope
