BEGIN { srand((seed + int(1e6 * greed)) % 2147483647); print rand() < 0.3 * greed ? 0 : 100 + 20 * greed + rand() }
