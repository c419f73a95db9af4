{{ config(incremental_strategy='append') }}
select {{ var('n') }} as v, k from unnest(sequence({{ var('n') }}, {{ var('n') }} + 1)) t(k)
