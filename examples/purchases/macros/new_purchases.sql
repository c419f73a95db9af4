{# The purchases that the calling model has not seen yet. For appending: an overwrite must select whole days. #}
{% macro new_purchases() %}
select id, item_name, quantity * unit_price as total_price, purchase_date
from {{ source('raw', 'purchases') }}
{% if is_incremental() %}
where id > (select coalesce(max(id), 0) from {{ this }})
{% endif %}
{% endmacro %}
