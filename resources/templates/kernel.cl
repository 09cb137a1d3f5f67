kernel void halve(global int* values) {
    const int item = get_global_id(0);
    if (values[item] % 2 == 0)
        values[item] /= 2;
}
