#include "common/display/gl/theme.hpp"

#include <cmath>
#include <initializer_list>

#include "common/draw/font.hpp"

namespace warpbook {
namespace {

// Latin, Greek, Cyrillic and punctuation, as pairs of first and last; titles need only Latin.
constexpr ImWchar many_letters[] = {0x20, 0x17f, 0x391, 0x3c9, 0x400, 0x45f, 0x2010, 0x2026, 0};
constexpr ImWchar few_letters[] = {0x20, 0xff, 0};

ImFont* load_font(Face face, float pixels, const ImWchar* letters) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = std::round(pixels);
    config.OversampleH = 2;
    return atlas.AddFontFromFileTTF(find_font(face).c_str(), config.SizePixels, &config, letters);
}

void set_colours(ImGuiStyle& style) {
    const auto paint = [&](ImU32 colour, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
        }
    };
    paint(ink::text, {ImGuiCol_Text});
    paint(ink::accent, {ImGuiCol_CheckMark});
    paint(IM_COL32(168, 104, 40, 255), {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
    paint(IM_COL32(36, 39, 48, 255), {ImGuiCol_PopupBg});
    paint(ink::of(palette::grid),
          {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_Separator});
    paint(IM_COL32(62, 67, 83, 255),
          {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
           ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive,
           ImGuiCol_ScrollbarGrab});
    paint(0, {ImGuiCol_ScrollbarBg});
}

}  // namespace

Fonts apply_theme(float scale) {
    ImGuiStyle style;
    style.WindowPadding = {18, 12};
    style.FramePadding = {8, 3};
    style.ItemSpacing = {8, 5};
    style.FrameRounding = 4;
    style.GrabRounding = 3;
    style.PopupRounding = 4;
    style.ScrollbarSize = 10;
    style.WindowBorderSize = 0;
    style.ScaleAllSizes(scale);
    set_colours(style);
    ImGui::GetStyle() = style;

    ImGui::GetIO().Fonts->Clear();
    return {load_font(Face::regular, 19 * scale, many_letters),
            load_font(Face::regular, 16 * scale, many_letters),
            load_font(Face::bold, 30 * scale, few_letters)};
}

}  // namespace warpbook
