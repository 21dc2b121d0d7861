import csv

from django.contrib import admin
from django.http import HttpResponse

from .models import Customer, Line, Order, Product, Tag

admin.site.register(Tag)


@admin.register(Customer)
class CustomerAdmin(admin.ModelAdmin):
    list_display = ["name", "email", "country", "newsletter"]
    list_filter = ["country"]
    search_fields = ["name", "email"]
    list_per_page = 25
    actions = ["export"]

    @admin.action(description="Export selected customers as CSV")
    def export(self, request, customers):
        response = HttpResponse(content_type="text/csv", headers={"Content-Disposition": 'attachment; filename="customers.csv"'})
        csv.writer(response).writerows([self.list_display, *customers.values_list(*self.list_display)])
        return response


@admin.register(Product)
class ProductAdmin(admin.ModelAdmin):
    list_display = ["name", "category", "price", "stock", "listed"]
    list_editable = ["price", "stock"]
    list_filter = ["category", "listed"]
    filter_horizontal = ["tags"]


class LineInline(admin.TabularInline):
    model = Line
    extra = 0


@admin.register(Order)
class OrderAdmin(admin.ModelAdmin):
    list_display = ["number", "customer", "status", "due"]
    list_filter = ["status"]
    search_fields = ["number"]
    autocomplete_fields = ["customer"]
    inlines = [LineInline]
    actions = ["ship"]

    @admin.action(description="Mark selected orders as shipped")
    def ship(self, request, orders):
        self.message_user(request, f"{orders.update(status='Shipped')} orders were marked as shipped.")
