# A flag that holds a secret is known by what stands before and after that.
proc cucanary_without_masked {name head tail} {
    set flags " [cucanary_value $name] "
    while {[set start [string first $head $flags]] >= 0 &&
           [set end [string first $tail $flags [expr {$start + [string length $head]}]]] >= 0} {
        set flags [string replace $flags $start [expr {$end + [string length $tail] - 1}] { }]
    }
    return [string trim $flags]
}
