Random programs do the same after each scalar pass, and after all of them twice over.

$ quick='simplify number_values remove_dead_code narrow_to_demanded_bits clean_flow'
> for seed in $(seq 1 12); do
>     random_ir $seed >p.ir
>     irtool p.ir promote_slots check $quick check promote_slots forward_loads check \
>         eliminate_dead_stores check convert_pointers_to_offsets check narrow_to_ranges check \
>         $quick thread_branches check shape_addresses check hoist_common_values sink_values check ||
>         echo "seed $seed"
> done
$ for seed in $(seq 13 40); do
>     random_ir $seed >p.ir
>     irtool p.ir optimise_function find_calls optimise_function finish_addresses check ||
>         echo "seed $seed"
> done
