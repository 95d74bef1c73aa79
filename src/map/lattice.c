#include "map/lattice.h"

static bool between(int32_t value, int32_t least, int32_t most) {
  return least <= value && value <= most;
}

/* A staggered or hexagonal lattice, seen with its shifted lines as rows.  As in Tiled, a cell is
   cut down until it has a middle at a whole pixel.  A diamond is a hexagon with sides of nothing.
 */
typedef struct {
  int32_t along, across; /* The size of a cell. */
  int32_t tip;           /* How far a cell reaches into the next line. */
} hexagon;

static hexagon hexagon_of(const pipit_lattice *l) {
  const int32_t side = l->orientation == PIPIT_HEXAGONAL ? l->side : 0;
  const int32_t tip = ((l->stagger_x ? l->width : l->height) - side) / 2;
  return (hexagon){(l->stagger_x ? l->height : l->width) / 2 * 2, side + 2 * tip, tip};
}

static bool is_staggered(const pipit_lattice *l) { return l->orientation >= PIPIT_STAGGERED; }

bool pipit_lattice_valid(const pipit_lattice *l) {
  return between(l->orientation, PIPIT_ORTHOGONAL, PIPIT_HEXAGONAL) &&
         between(l->width, 1, PIPIT_MAX_TILE_SIDE) && between(l->height, 1, PIPIT_MAX_TILE_SIDE) &&
         between(l->rows, 0, PIPIT_MAX_CELL) && between(l->side, 0, PIPIT_MAX_TILE_SIDE) &&
         (!is_staggered(l) || (hexagon_of(l).along > 0 && hexagon_of(l).across > 0));
}

static bool is_shifted(const pipit_lattice *l, int32_t line) {
  return (line % 2 == 0) == (l->stagger_even != 0);
}

static double isometric_origin(const pipit_lattice *l) {
  return floor((double)l->rows * l->width / 2);
}

pipit_rect pipit_lattice_box(const pipit_lattice *l, int32_t column, int32_t row) {
  const float width = (float)l->width, height = (float)l->height;
  if (l->orientation == PIPIT_ORTHOGONAL)
    return (pipit_rect){(float)column * width, (float)row * height, width, height};
  if (l->orientation == PIPIT_ISOMETRIC)
    return (pipit_rect){(float)(((double)column - row - 1) * width / 2 + isometric_origin(l)),
                        (float)(((double)column + row) * height / 2), width, height};
  const hexagon h = hexagon_of(l);
  const int32_t line = l->stagger_x ? column : row, place = l->stagger_x ? row : column;
  const float along = ((float)place + (is_shifted(l, line) ? 0.5F : 0)) * (float)h.along;
  const float across = (float)line * (float)(h.across - h.tip);
  return l->stagger_x ? (pipit_rect){across, along, (float)h.across, (float)h.along}
                      : (pipit_rect){along, across, (float)h.along, (float)h.across};
}

static int32_t whole_cell(double position) {
  const double limit = PIPIT_MAX_CELL + 2;
  return (int32_t)fmin(fmax(floor(position), -limit), limit);
}

/* Exact unless the lattice is staggered, when the column and the row may each be one too many. */
static pipit_cell estimate(const pipit_lattice *l, double x, double y) {
  if (l->orientation == PIPIT_ORTHOGONAL)
    return (pipit_cell){whole_cell(x / l->width), whole_cell(y / l->height), 0};
  if (l->orientation == PIPIT_ISOMETRIC) {
    const double across = (x - isometric_origin(l)) / l->width, down = y / l->height;
    return (pipit_cell){whole_cell(down + across), whole_cell(down - across), 0};
  }
  const hexagon h = hexagon_of(l);
  const int32_t pitch = h.across - h.tip;
  return (pipit_cell){whole_cell(x / (l->stagger_x ? pitch : h.along)),
                      whole_cell(y / (l->stagger_x ? h.along : pitch)), 0};
}

/* 0 at the middle of the staggered CELL, and 1 all along its outline. */
static float distance_from(const pipit_lattice *l, pipit_cell cell, pipit_point point) {
  const hexagon h = hexagon_of(l);
  const pipit_rect box = pipit_lattice_box(l, cell.column, cell.row);
  const float x = fabsf(point.x - box.x - box.width / 2);
  const float y = fabsf(point.y - box.y - box.height / 2);
  const float along = 2 * (l->stagger_x ? y : x) / (float)h.along;
  return pipit_max(along, 2 * ((l->stagger_x ? x : y) + along * (float)h.tip) / (float)h.across);
}

pipit_cell pipit_lattice_locate(const pipit_lattice *l, pipit_point point) {
  const pipit_cell guess = estimate(l, point.x, point.y);
  pipit_cell best = guess;
  for (int32_t i = 1; i < 4 && is_staggered(l); i++) {
    const pipit_cell other = {guess.column - i % 2, guess.row - i / 2, 0};
    if (distance_from(l, other, point) < distance_from(l, best, point)) best = other;
  }
  return best;
}

pipit_cell_range pipit_lattice_range(const pipit_lattice *l, pipit_bounds area) {
  const pipit_cell first = estimate(l, area.left, area.top);
  const pipit_cell last = estimate(l, area.right, area.bottom);
  if (l->orientation == PIPIT_ISOMETRIC)
    return (pipit_cell_range){first.column - 1, estimate(l, area.right, area.top).row - 1,
                              last.column + 1, estimate(l, area.left, area.bottom).row + 1};
  return (pipit_cell_range){first.column - is_staggered(l), first.row - is_staggered(l),
                            last.column, last.row};
}

static uint64_t pair_rank(int64_t major, int64_t minor) {
  const int64_t bias = 4 * PIPIT_MAX_CELL;
  return (uint64_t)(major + bias) << 24 | (uint64_t)(minor + bias);
}

uint64_t pipit_lattice_rank(const pipit_lattice *l, int32_t column, int32_t row) {
  if (l->orientation == PIPIT_ORTHOGONAL)
    return pair_rank(l->upwards ? -row : row, l->leftwards ? -column : column);
  if (l->orientation == PIPIT_ISOMETRIC) return pair_rank(column + row, column);
  return pair_rank(2 * row + (l->stagger_x && is_shifted(l, column)), column);
}
