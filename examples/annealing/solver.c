/* A tour of random cities by simulated annealing, as a contest's entry would be written.
 *
 *     cc -O2 solver.c -o solver -lm && ./solver SEED
 *
 * It prints the tour's length. Its constants are fixed when it is compiled. */

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* The first and the last temperature. */
#ifndef T0
#define T0 500.0
#endif
#ifndef T1
#define T1 10.0
#endif

/* How it cools. The `power` schedule follows the time that is left, to the power POWER. */
enum { linear, geometric, power };
#ifndef SCHEDULE
#define SCHEDULE linear
#endif
#ifndef POWER
#define POWER 2.0
#endif

/* How often a move reverses 2 to 4, 5 to 16, 17 to 64, or more cities. */
#ifndef SPANS
#define SPANS 1, 1, 1, 1
#endif

enum { CITIES = 150, STEPS = 300000, KINDS = 4 };

static const double span_shares[KINDS] = {SPANS};
static const int span_ends[KINDS + 1] = {2, 5, 17, 65, CITIES - 1};
static double distance[CITIES][CITIES];
static uint64_t luck;

static double uniform(void) {
    luck = luck * 6364136223846793005u + 1442695040888963407u;
    return (double)(luck >> 11) / 9007199254740992.0;
}

static void place_cities(void) {
    double x[CITIES], y[CITIES];
    for (int i = 0; i < CITIES; i++) {
        x[i] = 1000 * uniform();
        y[i] = 1000 * uniform();
        for (int j = 0; j <= i; j++) {
            distance[i][j] = distance[j][i] = hypot(x[i] - x[j], y[i] - y[j]);
        }
    }
}

static double temperature(double left) {
    if (SCHEDULE == geometric) return T1 * pow((double)T0 / T1, left);
    return T1 + (T0 - T1) * (SCHEDULE == power ? pow(left, POWER) : left);
}

static int random_span(void) {
    double total = 0;
    for (int kind = 0; kind < KINDS; kind++) total += span_shares[kind];
    int kind = 0;
    double rest = total * uniform();
    while (kind < KINDS - 1 && (rest -= span_shares[kind]) > 0) kind++;
    return span_ends[kind] + (int)(uniform() * (span_ends[kind + 1] - span_ends[kind]));
}

static void reverse(int tour[], int first, int last) {
    for (; first < last; first++, last--) {
        int city = tour[first % CITIES];
        tour[first % CITIES] = tour[last % CITIES];
        tour[last % CITIES] = city;
    }
}

int main(int count, char **arguments) {
    luck = count > 1 ? strtoull(arguments[1], NULL, 10) : 1;
    place_cities();
    int tour[CITIES];
    for (int i = 0; i < CITIES; i++) tour[i] = i;

    double heat = T0;
    for (int step = 0; step < STEPS; step++) {
        if (step % 256 == 0) heat = temperature(1 - (double)step / STEPS);
        int first = 1 + (int)(uniform() * CITIES), last = first + random_span() - 1;
        int a = tour[first - 1], b = tour[first % CITIES];
        int c = tour[last % CITIES], d = tour[(last + 1) % CITIES];
        double longer = distance[a][c] + distance[b][d] - distance[a][b] - distance[c][d];
        if (longer < 0 || (longer < 20 * heat && uniform() < exp(-longer / heat))) {
            reverse(tour, first, last);
        }
    }

    double length = 0;
    for (int i = 0; i < CITIES; i++) length += distance[tour[i]][tour[(i + 1) % CITIES]];
    printf("length %.1f\n", length);
    return 0;
}
