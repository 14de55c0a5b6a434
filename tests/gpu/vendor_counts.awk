# Counts each function's instructions by name, in a listing of nvdisasm or llvm-objdump. Shares no code with kstat.
# Prints: symbol,instructions,stack_accesses,fp64_ops,int64_divisions,compare_and_swaps
function start(name) {
  if (symbol != "") print symbol "," all "," stack "," fp64 "," divisions "," swaps
  symbol = name
  all = stack = fp64 = divisions = swaps = 0
}
/^\.text\..*:$/ { start(substr($0, 7, length($0) - 7)) }
/^ *\/\*[0-9a-f]+\*\/.*;/ {
  op = $2 ~ /^@/ ? $3 : $2
  ++all
  stack += op ~ /^(LDL|STL)/
  fp64 += op ~ /^D(ADD|MUL|FMA|SETP|MNMX|MMA)|\.F64|64H/ && op !~ /^(ATOM|RED)/  # An atomic is done by the memory.
  divisions += op ~ /^CALL/ && $0 ~ /_(div|rem)_[su]64/
  swaps += op ~ /^ATOM.*\.CAS/
}
# llvm-objdump needs --syms too, since only a symbol's size tells its code from the padding after it.
/^[0-9a-f]+ <.*>:$/ {
  start(substr($2, 2, length($2) - 3))
  left = size[symbol] / 4
}
$3 == "F" && $4 == ".text" {
  size[$NF] = 0
  for (i = 1; i <= length($5); ++i) size[$NF] = 16 * size[$NF] + index("123456789abcdef", substr($5, i, 1))
}
/^\t[a-z].*\/\/ [0-9A-F]+: / && left > 0 {
  encoding = $0
  sub(/.*\/\/ [0-9A-F]+: /, "", encoding)
  sub(/ *<.*/, "", encoding)
  left -= split(encoding, words, " ")
  ++all
  stack += $1 ~ /^(scratch_|buffer_(load|store))/
  fp64 += $1 ~ /^v_.*f64/
  divisions += $0 ~ /0x5f7ffffc/
  swaps += $1 ~ /cmpswap|cmpst/
}
END { start("") }
