{{ config(incremental_strategy='merge', table_type='iceberg', unique_key='k') }}
select {{ var('n') }} as v, k from unnest(sequence({{ var('n') }}, {{ var('n') }} + 1)) t(k)
