# Prints a two-level fat tree of 4x EDR links in ibsim's format: awk -v leaves=4 -v spines=2 -v hosts=4 -f fat-tree.awk
# With -v rails=4, each run of four leaves holds the same hosts, one adapter of each.
# The first host is where programs attach.
function cable(port, peer, peer_port) { printf "[%d]\t\"%s\"[%d]\tw=2 s=4 e=2\n", port, peer, peer_port }
function host(leaf, number) { return sprintf("gpu%04d mlx5_%d", int((leaf - 1) / rails) * hosts + number, (leaf - 1) % rails) }
BEGIN {
  if (!rails) rails = 1
  for (l = 1; l <= leaves; l++) for (h = 1; h <= hosts; h++) {
    printf "Hca 1 \"%s\"\n", host(l, h)
    cable(1, "leaf" l, h)
    print ""
  }
  for (l = 1; l <= leaves; l++) {
    printf "Switch %d \"leaf%d\"\n", hosts + spines, l
    for (h = 1; h <= hosts; h++) cable(h, host(l, h), 1)
    for (s = 1; s <= spines; s++) cable(hosts + s, "spine" s, l)
    print ""
  }
  for (s = 1; s <= spines; s++) {
    printf "Switch %d \"spine%d\"\n", leaves, s
    for (l = 1; l <= leaves; l++) cable(l, "leaf" l, hosts + s)
    print ""
  }
}
