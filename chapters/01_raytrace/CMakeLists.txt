warpbook_add_chapter(raytrace)

# Lit mode's kernels must round as the CPU does, so nvcc may not fuse a multiply and an add unasked.
if(WARPBOOK_BACKEND STREQUAL "cuda")
    file(GLOB lit_kernels CONFIGURE_DEPENDS lit/*.cu lit/kernels/*.cu)
    set_source_files_properties(${lit_kernels} PROPERTIES COMPILE_OPTIONS --fmad=false)
endif()
