# The command that the replay records. It does what its driver orders, and answers each order.
control=$1
: >"$control/launched"
echo out
echo err >&2
exec 3<"$control/orders" 4>"$control/answers"
answer() { echo $$ >&4; }
answer
while read -r order <&3; do eval "$order"; done
