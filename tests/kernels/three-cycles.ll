; Three nested cycles. The outermost has two entries, which a divergent branch chooses between.
define void @three_cycles(i1 %lane, i1 inreg %u) {
start:
  br i1 %lane, label %south, label %north
north:
  br label %south
south:
  br i1 %u, label %north, label %spin
spin:
  br i1 %u, label %again, label %turn
again:
  br label %spin
turn:
  br i1 %u, label %south, label %end
end:
  ret void
}
