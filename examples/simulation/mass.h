double total_mass(const double *cells, int count);
