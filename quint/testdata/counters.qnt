module three { import counter(MAX = 3).* from "./counter" }

// Here reachesThree fails, and Quint's default --match would leave it out.
module two { import counter(MAX = 2).* from "./counter" }

module prefixed { import counter(MAX = 4) as C from "./counter" }
