-- A flag that holds a secret is known by what stands before and after that.
local function cucanary_without_masked(name, head, tail)
    local flags, count = " " .. (os.getenv(name) or "") .. " ", 1
    while count > 0 do
        flags, count = flags:gsub(head:gsub("%p", "%%%0") .. ".-" .. tail:gsub("%p", "%%%0"), " ", 1)
    end
    return #flags > 2 and flags:sub(2, -2) or " "
end
