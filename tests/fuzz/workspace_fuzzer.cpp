// Reads a workspace file, and paints its slides.
#include "core/client/workspace/trust.h"
#include "core/client/workspace/workspace_file.h"
#include "views/export/slide_page.h"

#include <QGuiApplication>
#include <QTemporaryDir>

using namespace lanescope;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const QTemporaryDir folder;
    static int count = 1;
    static char name[] = "fuzzer";
    static char* arguments[] = {name};
    [[maybe_unused]] static const auto* application =
        (qputenv("QT_QPA_PLATFORM", "offscreen"), qputenv("XDG_CACHE_HOME", folder.path().toUtf8()),
         new QGuiApplication(count, arguments));
    QFile file(folder.filePath("input.lanescope"));
    file.open(QIODevice::WriteOnly);
    file.write(reinterpret_cast<const char*>(data), static_cast<qint64>(size));
    file.close();
    if (const auto workspace = readWorkspace(file.fileName())) {
        if (!optionsToConfirm(withoutOptionsToConfirm(workspace->view)).isEmpty())
            std::abort();
        for (const SavedSlide& slide : workspace->slides)
            Page{slide.title, slide.drawing}.preview(48);
    }
    return 0;
}
