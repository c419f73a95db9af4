{{ config(materialized='incremental', table_type='iceberg', incremental_strategy='merge', unique_key='n',
          partitioned_by=['bucket(n, 4)'], force_batch=true,
          table_properties={'optimize_rewrite_data_file_threshold': '2'}) }}

select {{ var('version', 0) }} as version, n
from unnest(sequence({{ var('first', 1) }}, {{ var('last', 1) }})) as numbers(n)
