#include "core/client/layout/dot.h"

#include <array>
#include <charconv>
#include <gvc.h>
#include <map>
#include <mutex>
#include <stdexcept>
#include <string>

extern "C" gvplugin_library_t gvplugin_dot_layout_LTX_library;

namespace lanescope::layout::dot {
namespace {

constexpr double pointsPerInch = 72;
constexpr std::size_t maxAnswers = 4096;

/// Graphviz keeps global state, even between separate contexts.
std::mutex graphvizMutex;

GVC_t* context() {
    // With only this plugin, Graphviz loads neither pango nor fontconfig.
    static const std::array<lt_symlist_t, 2> plugins{
        {{"gvplugin_dot_layout_LTX_library", &gvplugin_dot_layout_LTX_library}, {nullptr, nullptr}}};
    static GVC_t* const instance = gvContextPlugins(plugins.data(), 0);
    return instance;
}

/// With a decimal point in every locale, which is how Graphviz reads it.
std::string inches(double points) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), points / pointsPerInch).ptr};
}

/// One graph in Graphviz, which it holds the lock on. Graphviz takes its strings as `char*`.
class DotGraph {
public:
    DotGraph(int vertexCount, const std::vector<Edge>& edges) : lock_(graphvizMutex), context_(context()) {
        graph_ = agopen(std::string("g").data(), Agdirected, nullptr);
        setDefault(AGNODE, "label", "");
        setDefault(AGNODE, "shape", "box");
        for (int vertex = 0; vertex < vertexCount; ++vertex)
            nodes_.push_back(agnode(graph_, std::to_string(vertex).data(), 1));
        for (const auto [from, to] : edges)
            edges_.push_back(agedge(graph_, nodes_[from], nodes_[to], nullptr, 1));
    }

    ~DotGraph() {
        gvFreeLayout(context_, graph_);
        agclose(graph_);
    }

    DotGraph(const DotGraph&) = delete;
    DotGraph& operator=(const DotGraph&) = delete;

    Agsym_t* setDefault(int kind, std::string name, std::string value) {
        return agattr(graph_, kind, name.data(), value.data());
    }

    void run() {
        if (gvLayout(context_, graph_, "dot") != 0)
            throw std::runtime_error("layout: Graphviz could not run dot");
    }

    Size size() const { return {GD_bb(graph_).UR.x, GD_bb(graph_).UR.y}; }
    Agnode_t* node(int vertex) const { return nodes_[vertex]; }
    Agedge_t* edge(int index) const { return edges_[index]; }

private:
    std::scoped_lock<std::mutex> lock_;
    GVC_t* context_;
    Agraph_t* graph_ = nullptr;
    std::vector<Agnode_t*> nodes_;
    std::vector<Agedge_t*> edges_;
};

std::mutex answersMutex;
std::map<std::vector<int>, std::vector<double>> answers;

} // namespace

std::vector<double> positions(int vertexCount, const std::vector<Edge>& edges) {
    std::vector<int> shape{vertexCount};
    for (const auto [from, to] : edges)
        shape.insert(shape.end(), {from, to});
    {
        const std::scoped_lock lock(answersMutex);
        if (const auto known = answers.find(shape); known != answers.end())
            return known->second;
    }

    DotGraph graph(vertexCount, edges);
    graph.setDefault(AGRAPH, "splines", "none");
    graph.run();
    std::vector<double> answer(vertexCount);
    for (int vertex = 0; vertex < vertexCount; ++vertex)
        answer[vertex] = ND_coord(graph.node(vertex)).x;

    const std::scoped_lock lock(answersMutex);
    if (answers.size() >= maxAnswers)
        answers.clear();
    answers.emplace(std::move(shape), answer);
    return answer;
}

void forgetAnswers() {
    const std::scoped_lock lock(answersMutex);
    answers.clear();
}

Picture draw(const Graph& graph) {
    DotGraph whole(graph.nodes.size(), graph.edges);
    whole.setDefault(AGNODE, "fixedsize", "true");
    whole.setDefault(AGEDGE, "arrowhead", "none");
    Agsym_t* width = whole.setDefault(AGNODE, "width", "1");
    Agsym_t* height = whole.setDefault(AGNODE, "height", "1");
    for (int node = 0; node < graph.nodes.size(); ++node) {
        agxset(whole.node(node), width, inches(graph.nodes[node].size.width).data());
        agxset(whole.node(node), height, inches(graph.nodes[node].size.height).data());
    }
    whole.run();

    Picture picture{.size = whole.size()};
    const auto flipped = [&](pointf point) { return Point{point.x, picture.size.height - point.y}; };
    for (int node = 0; node < graph.nodes.size(); ++node)
        picture.centres.push_back(flipped(ND_coord(whole.node(node))));
    for (int edge = 0; edge < graph.edges.size(); ++edge) {
        std::vector<Point>& curve = picture.curves.emplace_back();
        // Dot gives up on an edge now and then.
        if (const splines* spline = ED_spl(whole.edge(edge)))
            for (int point = 0; point < spline->list->size; ++point)
                curve.push_back(flipped(spline->list->list[point]));
    }
    return picture;
}

} // namespace lanescope::layout::dot
