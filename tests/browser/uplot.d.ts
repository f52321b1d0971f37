// The page loads uPlot as a plain script. Its types declare the global that this defines.

import "uplot";
