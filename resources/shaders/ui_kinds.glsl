// The kinds of quad, as in render/ui/quads.py.
const int BOX = 0, HALO_BOX = 1, ARC = 2, TRIANGLE = 3, BITMAP = 4, PICTURE = 5, FIELD = 6;
