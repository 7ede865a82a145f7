// Preloaded into a demo, this prints the size that each of its windows is made with.

#include <dlfcn.h>

#include <cstdio>

extern "C" void* glfwCreateWindow(int width, int height, const char* title, void* monitor,
                                  void* share) {
    std::fprintf(stderr, "made %s at %dx%d\n", title, width, height);
    const auto real =
        reinterpret_cast<decltype(&glfwCreateWindow)>(dlsym(RTLD_NEXT, "glfwCreateWindow"));
    return real(width, height, title, monitor, share);
}
