// The app's start: the same pages, with the tables in a worker of this tab instead of on a server.

import "./as-host.js";
import "../main.js";
