#include "common/display/gl/picture.hpp"

#include "embedded/shaders.hpp"

namespace warpbook {

Picture::Picture()
    : copy_(GlObject::program(shaders::picture_vert, shaders::picture_frag)),
      magnify_(GlObject::program(shaders::picture_vert, shaders::magnify_frag)) {
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &texture_limit_);
}

void Picture::fill_texture(const DeviceImage& image, Extent size) {
    glBindTexture(GL_TEXTURE_2D, texture_);
    if (size != texture_size_) {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, nullptr);
        check_gl("making the picture's texture");
        texture_size_ = size;
    }
    if (interop_ && interop_->fill_texture(composer_, image, size)) return;
    interop_.reset();
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE,
                    composer_.compose_to_host(image, size).data());
}

void Picture::draw(const DeviceImage& image, const Layout& layout) {
    const Extent texels = layout.texture_size(texture_limit_);
    const Extent shown = layout.picture;
    fill_texture(image, texels);

    if (shown.width % texels.width == 0 && shown.height % texels.height == 0) {
        set_texture_filter(GL_NEAREST);
        glUseProgram(copy_);
    } else {
        set_texture_filter(GL_LINEAR);
        glUseProgram(magnify_);
        glUniform2f(glGetUniformLocation(magnify_, "texels"), texels.width, texels.height);
        glUniform2f(glGetUniformLocation(magnify_, "zoom"),
                    static_cast<float>(shown.width) / texels.width,
                    static_cast<float>(shown.height) / texels.height);
    }
    // GL counts rows from the bottom.
    glViewport(layout.picture_left, layout.window.height - shown.height, shown.width, shown.height);
    glBindVertexArray(no_vertices_);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

}  // namespace warpbook
