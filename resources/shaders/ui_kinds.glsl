// The kinds of quad, as in render/ui/quads.py.
const int BOX = 0, HALO_BOX = 1, MIDDLE = 2, ARC = 3, TRIANGLE = 4;
const int BITMAP = 5, PICTURE = 6, FIELD = 7;
