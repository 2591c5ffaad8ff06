#ifndef DEMO_UI_THEME_H
#define DEMO_UI_THEME_H

#include "demo/draw/maths.h"

static const rgba COLOR_TEXT = 0xFFFFFFFF;
static const rgba COLOR_FAINT = 0xB4BBE6FF;
static const rgba COLOR_INK = 0x151730FF;
static const rgba COLOR_PANEL = 0x151730F0;
static const rgba COLOR_WELL = 0xFFFFFF18;
static const rgba COLOR_HOVER = 0xFFFFFF38;
static const rgba COLOR_ACCENT = 0xFFC93CFF;
static const rgba COLOR_GOOD = 0x4BE39BFF;
static const rgba COLOR_BAD = 0xFF6473FF;
static const rgba COLOR_GHOST = 0x19C8F0FF;
static const rgba COLOR_RESIMULATED = 0xC64BFFFF;

enum {
    TEXT_SMALL = 16,
    TEXT_NORMAL = 19,
    TEXT_LARGE = 24,
    TEXT_TITLE = 34,
    GAP = 8,
    MARGIN = 16,
    CORNER = 10
};

#endif
